render_mode unshaded;

// In cells, from the top of a wall's art to its cell.
uniform vec2 overhang;

varying vec2 in_cells;

void vertex() {
	in_cells = VERTEX;
}

void fragment() {
	float light = read_point(in_cells, 0).r;
	// A tall wall covers the cells behind it, so its light is drawn up the screen with it.
	int steps = int(min(ceil(6.0 * length(overhang)), 16.0));
	for (int index = 1; index <= steps && light < 1.0; index++) {
		vec2 below = read_point(in_cells + overhang * float(index) / float(steps), 0);
		light = max(light, below.r * below.g);
	}
	COLOR = fog_color(light);
}
