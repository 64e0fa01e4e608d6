// Package speaker plays a mixer on the computer's sound device.
//
// A program that imports it is linked dynamically, even without cgo.
package speaker

import (
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/towersmith/towersmith/internal/game/sound"
)

// bufferTime is how much the device holds, and how much more is mixed for it. Less
// crackles on a busy machine, and more lags behind the picture.
const bufferTime = 50 * time.Millisecond

var (
	once sync.Once
	// player is kept here because oto closes one that nothing refers to.
	player *oto.Player
)

// Open starts playing a mixer, and returns at once. Without a device, all is
// silent. A process has one device, so only the first call counts.
func Open(mixer *sound.Mixer) {
	go once.Do(func() { _ = open(mixer) }) // silence is the answer to every failure
}

func open(mixer *sound.Mixer) error {
	silenceDriverErrors()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sound.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: bufferTime, ApplicationName: "Towersmith",
	})
	if err != nil {
		return err
	}
	<-ready // in a browser, that is at the first click or key
	if err := device.Err(); err != nil {
		return err
	}
	player = device.NewPlayer(mixer)
	player.SetBufferSize(int(sound.Rate*bufferTime/time.Second) * sound.FrameBytes)
	player.Play()
	return nil
}
