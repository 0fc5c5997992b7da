"""How a route comes by the catalogue."""

from typing import Annotated

from fastapi import Depends, Request

from app.catalogue.catalog import Catalog


def catalog_of(request: Request) -> Catalog:
    catalog: Catalog = request.app.state.catalog
    return catalog


async def _catalog(request: Request) -> Catalog:
    # Asynchronous only so that FastAPI does not send it to the thread pool.
    return catalog_of(request)


TheCatalog = Annotated[Catalog, Depends(_catalog)]
