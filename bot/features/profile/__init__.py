"""A player's card and statistics, their badges, and the shop for felts and card backs."""
