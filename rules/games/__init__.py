"""The games. Only `registry` names one."""
