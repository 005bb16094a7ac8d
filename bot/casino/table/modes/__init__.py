"""The kinds of table. Each decides who may sit, how long it waits and how it ends."""
