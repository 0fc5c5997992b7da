"""The commands of `hexpost`. Each module loads what it needs only when its command runs."""
