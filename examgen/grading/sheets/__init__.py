"""A typed sheet as a source of responses, and which papers its rows belong to."""
