"""Reading what students wrote, and scoring it against one key."""
