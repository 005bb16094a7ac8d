"""Exact odds, the advice and charts built on them, and the simulator that checks them."""
