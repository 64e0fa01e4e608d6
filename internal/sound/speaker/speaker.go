// Package speaker plays a board on the computer's sound device.
package speaker

import "github.com/towersmith/towersmith/internal/sound"

// Open starts playing a board, and returns at once. Without a device, all is silent.
func Open(*sound.Board) {}
