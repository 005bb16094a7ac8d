@echo off
rem Double-click this to run the bot on Windows. It keeps what it installs in .venv.
setlocal
cd /d "%~dp0"
if not exist app.py goto still_zipped

set "IS_RECENT=import sys; sys.exit(sys.version_info < (3, 11) or sys.maxsize < 2**32)"
.venv\Scripts\python.exe -c "import pip; %IS_RECENT%" >nul 2>&1
if %errorlevel% equ 0 goto install

set "PYTHON=py -3"
call %PYTHON% -c "%IS_RECENT%" >nul 2>&1
if %errorlevel% equ 0 goto make_environment
set "PYTHON=python"
call %PYTHON% -c "%IS_RECENT%" >nul 2>&1
if %errorlevel% neq 0 goto no_python

:make_environment
echo Setting up. The first time takes a few minutes.
call %PYTHON% -m venv --clear .venv
if %errorlevel% neq 0 goto failed

:install
.venv\Scripts\python.exe -m pip install --quiet --disable-pip-version-check -r requirements.txt
if %errorlevel% neq 0 goto failed
.venv\Scripts\python.exe app.py %*
if %errorlevel% neq 0 goto failed
exit /b 0

:still_zipped
echo Unpack the download first: right-click it, choose Extract All, and open start.bat there.
goto wait

:no_python
echo The bot needs Python 3.11 or newer, 64-bit. Get it at https://www.python.org/downloads/
echo Then open start.bat again.
goto wait

:failed
echo.
echo The bot has stopped, for the reason above. Mend that, and open start.bat again.

:wait
pause
exit /b 1
