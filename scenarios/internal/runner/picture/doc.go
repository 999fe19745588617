// Package picture draws a scene from above, with a legend under it.
//
// A [Camera] reads the actors from the device between frames and draws them on the host, so a run has the same passes
// and buffers with pictures as without. Each [Shot] keeps what its legend will say. [Develop] adds the legends once all
// shots are taken, as only then is it known how much room the longest needs.
package picture
