"""What the club does around its games. Each listens to the layers below, which know none."""
