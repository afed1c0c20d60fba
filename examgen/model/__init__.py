"""The immutable values that flow from a draw to every output: papers, parts, keys and marks."""
