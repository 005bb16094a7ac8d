"""Turn public views into text, components and pictures. Nothing here reads the store."""
