"""The views beneath the main charts. Each turns a study and the settings into one scene."""
