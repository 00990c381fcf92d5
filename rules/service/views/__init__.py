"""Cards and pictures, each made from what its reader may see."""
