"""What every game shares. Pure and synchronous."""
