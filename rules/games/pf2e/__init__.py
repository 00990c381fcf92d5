"""Pathfinder 2e: overland rounds of Travel, Camp and Rest."""
