"""The two classic programming exercises, and marking answers to them."""
