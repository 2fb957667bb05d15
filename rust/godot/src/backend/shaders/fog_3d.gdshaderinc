render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled, depth_draw_never;

uniform sampler2D depths : hint_depth_texture, filter_nearest, repeat_disable;
uniform mat4 to_cells;
uniform bool walls_on_edges;
// 1 if the next storey is higher, -1 if it is lower, and 0 without storeys.
uniform int storey_way;
uniform ivec2 shown_storeys;

// Heights are in storeys. A floor and the ceiling under it are at almost the same height, so the
// camera's side tells which of the two a pixel shows.
int storey_at(float height, float camera_height) {
	float nearest = round(height);
	bool is_at_floor = abs(height - nearest) < 0.15;
	float level = is_at_floor ? nearest - step(camera_height, nearest) : floor(height);
	return clamp(int(clamp(level, -99.0, 99.0)) * storey_way, shown_storeys.x, shown_storeys.y);
}

// The light of a cell, unless it is a wall.
float floor_light(ivec2 cell, int storey) {
	vec2 own = read_cell(cell, storey);
	return own.g > 0.5 ? 0.0 : own.r;
}

// A panel on an edge reaches into the rock's cell. So a seen rock cell also holds half of the panel
// of an unseen room behind it. Each quarter of that cell is lit only by the floor that it touches.
float light_at(vec2 point, int storey) {
	vec2 own = read_point(point, storey);
	if (!walls_on_edges || own.g < 0.5) {
		return own.r;
	}
	ivec2 cell = ivec2(floor(point));
	ivec2 near = ivec2(step(0.5, fract(point))) * 2 - 1;
	float across = floor_light(cell + ivec2(near.x, 0), storey);
	float down = floor_light(cell + ivec2(0, near.y), storey);
	return min(own.r, max(max(across, down), floor_light(cell + near, storey)));
}

void vertex() {
	POSITION = vec4(VERTEX.xy, 0.5, 1.0);
}

void fragment() {
	float depth = texture(depths, SCREEN_UV).r;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	vec3 on_screen = vec3(SCREEN_UV, depth) * 2.0 - 1.0;
#else
	vec3 on_screen = vec3(SCREEN_UV * 2.0 - 1.0, depth);
#endif
	vec4 in_view = INV_PROJECTION_MATRIX * vec4(on_screen, 1.0);
	vec4 in_cells = to_cells * (INV_VIEW_MATRIX * vec4(in_view.xyz / in_view.w, 1.0));
	int storey = storey_at(in_cells.z, (to_cells * INV_VIEW_MATRIX[3]).z);
	// The background is unseen too. Otherwise unseen rooms would stand out against it.
	vec4 color = fog_color(depth > 0.0 ? light_at(in_cells.xy, storey) : 0.0);
	ALBEDO = color.rgb;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	ALPHA = color.a;
#else
	// These renderers blend in linear light, where the same alpha would dim far less.
	ALPHA = 1.0 - pow(clamp(1.0 - color.a, 0.0, 1.0), 2.2);
#endif
}
