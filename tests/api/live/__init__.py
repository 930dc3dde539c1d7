"""A package, so that its second server can stop when its tests end."""
