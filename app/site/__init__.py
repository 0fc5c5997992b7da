"""What all pages and routes share: templates, error answers and headers."""
