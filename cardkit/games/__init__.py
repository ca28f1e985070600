"""The games that ship with cardkit. They are ordinary plugins, written on its public names."""
