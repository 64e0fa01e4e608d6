package clip_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/towersmith/towersmith/internal/format/clip"
	"github.com/towersmith/towersmith/internal/testkit/soundtest"
)

func ogg(t *testing.T, name string) []byte {
	t.Helper()
	return encoded(t, name+".ogg")
}

// encoded reads half a second of 440 Hz, with 660 Hz on the right in stereo, as oggenc or LAME wrote it.
func encoded(t *testing.T, name string) []byte {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func expectTone(t *testing.T, name string, text []byte, pitches ...float64) {
	t.Helper()
	c, err := clip.Decode(name, text)
	if err != nil {
		t.Errorf("%s: %v", name, err)
		return
	}
	if seconds := float64(c.Frames()) / c.Rate; math.Abs(seconds-0.5) > 0.0001 || c.Channels != len(pitches) || c.Rate >= 2*clip.Rate {
		t.Fatalf("%s: %v seconds of %d channels at %v", name, seconds, c.Channels, c.Rate)
	}
	for channel, want := range pitches {
		levels := soundtest.Channel(c, channel)[200 : c.Frames()-200]
		if pitch, peak := levels.Pitch(c.Rate), levels.Peak(); !soundtest.Near(pitch, want) || math.Abs(peak-0.5) > 0.06 {
			t.Errorf("%s, channel %d: %.1f Hz at %.2f, want %v Hz at 0.5", name, channel, pitch, peak, want)
		}
	}
}

// with returns a copy of text with some bytes written over it.
func with(text []byte, at int, over string) []byte {
	text = bytes.Clone(text)
	copy(text[at:], over)
	return text
}

func TestEveryFormatKeepsItsPitchLevelAndLength(t *testing.T) {
	for _, rate := range []int{8000, 22050, 44100, 48000, 96000, 192000} {
		for _, hz := range [][]float64{{440}, {440, 660}} {
			for _, tone := range []soundtest.Tone{{Bits: 8}, {Bits: 16}, {Bits: 24}, {Bits: 32}, {Bits: 32, Float: true}, {Bits: 64, Float: true}} {
				tone.Hz, tone.Rate, tone.Seconds = hz, rate, 0.5
				expectTone(t, "a.wav", tone.WAV(), hz...)
			}
		}
	}
	expectTone(t, "mono.ogg", ogg(t, "mono"), 440)
	expectTone(t, "stereo.OGG", ogg(t, "stereo"), 440, 660)
	expectTone(t, "tagged.ogg", append(ogg(t, "mono"), "TAG and a title"...), 440)
	expectTone(t, "mono.mp3", encoded(t, "mono.mp3"), 440)
	expectTone(t, "tagged.MP3", encoded(t, "stereo.mp3"), 440, 660)

	wav := []byte(soundtest.Beep(440, 0.5))
	expectTone(t, "streamed.wav", with(wav, 40, "\xff\xff\xff\xff"), 440)
	expectTone(t, "piped.wav", with(wav, 40, "\xfc\xef\xff\x7f"), 440)
	expectTone(t, "odd chunk.wav", slices.Concat(wav[:12], []byte("JUNK\x03\x00\x00\x00abc\x00"), wav[12:], []byte("LIST")), 440)
	extension := append([]byte{22, 0, 16, 0, 4, 0, 0, 0, 1, 0}, make([]byte, 14)...)
	expectTone(t, "extensible.wav", slices.Concat(with(wav[:36], 16, "\x28\x00\x00\x00\xfe\xff"), extension, wav[36:]), 440)
}

func TestBadFilesSayWhatIsWrong(t *testing.T) {
	wav, mono := []byte(soundtest.Beep(440, 0.5)), ogg(t, "mono")
	resealed := func(at int, over string) []byte {
		text := with(mono, at, over)
		clip.Reseal(text)
		return text
	}
	lastPage, codebook := bytes.LastIndex(mono, []byte("OggS")), bytes.Index(mono, []byte("BCV"))
	for _, c := range []struct {
		name string
		text []byte
		want string
	}{
		{"a.flac", wav, "only WAV, OGG and MP3"},
		{"a.mp3", encoded(t, "stereo.mp3")[:3000], "cut short"},
		{"a.mp3", slices.Concat(encoded(t, "mono.mp3"), bytes.Repeat([]byte("rot"), 2000)), "damaged"},
		{"a.mp3", slices.Concat([]byte("\xff\xe3\x18\xc4"), make([]byte, 99)), "under 16,000 samples a second"},
		{"a.wav", nil, "the file is empty"},
		{"a.wav", []byte("version https://git-lfs"), "it is not in the WAV format"},
		{"a.wav", mono, "it is in the OGG format, so its name must end in .ogg"},
		{"a.ogg", wav, "it is in the WAV format, so its name must end in .wav"},
		{"a.wav", []byte("fLaC"), "it is in the FLAC format, whatever its name says"},
		{"a.wav", encoded(t, "mono.mp3"), "it is in the MP3 format, so its name must end in .mp3"},
		{"a.wav", wav[:30], "cut short"},
		{"a.wav", wav[:1000], "cut short"},
		{"a.wav", with(wav[:44], 40, "\x00\x00\x00\x00"), "it holds no sound"},
		{"a.wav", with(wav, 20, "\x11"), "compressed"},
		{"a.wav", with(wav, 22, "\x00"), "damaged"},
		{"a.wav", with(wav, 24, "\x00\x00\x00\x00"), "it has 0 samples a second"},
		{"a.wav", with(wav, 24, "\x02\x00\x00\x00"), "longer than the limit of 10 minutes"},
		{"a.wav", soundtest.Tone{Hz: make([]float64, 6), Seconds: 0.1, Rate: 8000, Bits: 16}.WAV(), "it has 6 channels"},
		{"a.wav", append(wav, make([]byte, clip.MaxBytes)...), "larger than the limit of 64 MiB"},
		{"a.ogg", mono[:len(mono)-1], "cut short"},
		{"a.ogg", mono[:lastPage], "cut short"},
		{"a.ogg", with(mono, len(mono)-50, "rot"), "damaged"},
		{"a.ogg", slices.Concat(mono, mono), "several recordings"},
		{"a.ogg", resealed(28, "OpusHead"), "it holds Opus"},
		{"a.ogg", resealed(lastPage+6, string(binary.LittleEndian.AppendUint64(nil, 1<<60))), "longer than the limit"},
		{"a.ogg", resealed(codebook+3, "\xff\xff\xff\xff\xff"), "damaged"},
	} {
		if err := clip.Check(c.name, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestNoDamagePanicsOrFillsTheMemory(t *testing.T) {
	for name, text := range map[string][]byte{"a.wav": []byte(soundtest.Beep(440, 0.002)), "a.ogg": ogg(t, "mono")} {
		for at := 0; at < len(text); at += 1 + at/300 {
			if clip.Check(name, text[:at]) == nil {
				t.Errorf("%s passes when cut to %d bytes", name, at)
			}
			damaged := bytes.Clone(text)
			damaged[at] ^= 0xff
			if name == "a.ogg" {
				clip.Reseal(damaged)
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			c, err := clip.Decode(name, damaged)
			runtime.ReadMemStats(&after)
			if bytes := after.TotalAlloc - before.TotalAlloc; bytes > 64<<20 || err == nil && c.Frames() == 0 {
				t.Errorf("%s, damaged at %d: %d bytes allocated, error %v", name, at, bytes, err)
			}
		}
	}
}

func TestADamagedMP3IsRefusedOrPlayedButNeverCrashes(t *testing.T) {
	whole, played := encoded(t, "mono.mp3"), 0
	for at := 0; at < len(whole); at += 11 {
		if _, err := clip.Decode("a.mp3", with(whole, at, "\xff\xff\xff")); err == nil {
			played++
		}
		if at > 0 && clip.Check("a.mp3", whole[:at]) == nil && at < len(whole)*9/10 {
			t.Errorf("%d of its %d bytes pass", at, len(whole))
		}
	}
	if played == 0 {
		t.Error("none came as far as the decoder")
	}
}
