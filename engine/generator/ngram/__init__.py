"""The thesis's backwards n-gram writer."""
