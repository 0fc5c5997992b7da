"""The health check and the API's reference."""
