"""Pydantic's adapters. One is slow to build, and a party's takes a megabyte, so each is shared."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

adapter_for: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
