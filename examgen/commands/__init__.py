"""One job for each command. The package's public functions are these."""
