"""The Europa family: divisions and regimental equivalents, cadres, armor effects and overruns."""
