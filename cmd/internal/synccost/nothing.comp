#version 450
// Does nothing, so that a dispatch shows only its own cost.
layout(local_size_x_id = 0) in;

void main() {}
