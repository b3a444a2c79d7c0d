"""Why a plan is worth playing, in words."""
