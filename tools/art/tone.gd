extends RefCounted
## The places in a ramp of colours, from dark to light.

enum { JOINT, SHADE, BASE, LIGHT, SHINE }
