"""The numerical methods that the penalties use. Each turns a `System` into a `Solution`."""
