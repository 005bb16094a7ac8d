"""Seasons: a podium and a champion, then fresh bankrolls."""
