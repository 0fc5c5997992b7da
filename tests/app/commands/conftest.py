from tests.app.catalogue.conftest import dash, whole

__all__ = ["dash", "whole"]
