"""From a YAML template to a Problem, and from a typed answer to a verdict."""
