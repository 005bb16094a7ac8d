"""Play through kills, hangs, clock steps, repeated clicks and faults while a referee watches.

The seed fixes each player's choices and the plan of faults. Shoes are secret and timing is the
machine's, so no two runs are alike.
"""
