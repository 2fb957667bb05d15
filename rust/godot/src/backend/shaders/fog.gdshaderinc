// What the 2D and the 3D fog share. The texture is the core's FogPicture, with a layer for each square.

uniform highp sampler2DArray squares : filter_nearest, repeat_disable;
uniform ivec2 map_size;
uniform int square_side = 1;
uniform ivec2 square_counts = ivec2(1);
// Where the cell (0, 0) lies on the picture, which wraps around at its edges.
uniform ivec2 first_cell;
uniform vec4 unseen_color : source_color;
uniform vec4 remembered_color : source_color;
uniform float softness;

// The light of a cell, and whether its art stands up.
vec2 read_cell(ivec2 cell, int storey) {
	if (any(lessThan(cell, ivec2(0))) || any(greaterThanEqual(cell, map_size))) {
		return vec2(0.0);
	}
	ivec2 place = (first_cell + cell + ivec2(0, storey * map_size.y)) % (square_counts * square_side);
	ivec2 square = place / square_side;
	int layer = square.y * square_counts.x + square.x;
	return texelFetch(squares, ivec3(place - square * square_side, layer), 0).rg;
}

// As read_cell(), for a position in cells. The light falls off inside the lighter cell, so nothing
// of an unseen cell ever shows.
vec2 read_point(vec2 point, int storey) {
	ivec2 cell = ivec2(floor(point));
	vec2 own = read_cell(cell, storey);
	if (own.r == 0.0) {
		return own;
	}
	vec2 offset = fract(point) - 0.5;
	ivec2 near = ivec2(step(0.0, offset)) * 2 - 1;
	float across = min(own.r, read_cell(cell + ivec2(near.x, 0), storey).r);
	float down = min(own.r, read_cell(cell + ivec2(0, near.y), storey).r);
	float corner = min(min(across, down), read_cell(cell + near, storey).r);
	vec2 share = smoothstep(vec2(0.499 - 0.499 * softness), vec2(0.5), abs(offset));
	return vec2(mix(mix(own.r, across, share.x), mix(down, corner, share.x), share.y), own.g);
}

vec4 fog_color(float light) {
	vec4 color = mix(unseen_color, remembered_color, min(2.0 * light, 1.0));
	return vec4(color.rgb, color.a * min(2.0 - 2.0 * light, 1.0));
}
