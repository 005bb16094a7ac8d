"""Tables in threads of their own, public or private."""
