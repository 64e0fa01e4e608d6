package play

import (
	"errors"
	"io/fs"
	"syscall/js"
)

// In a browser, progress is kept in localStorage, with the file's name for a key.

func storeFolder() (string, error) { return "", nil }

// storage calls a method of localStorage. A browser that forbids it, or is full, throws.
func storage(method string, args ...any) (result js.Value, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("this browser keeps nothing for the page")
		}
	}()
	// Even to name it may throw, and only a call turns that into a panic.
	return js.Global().Get("Reflect").Call("get", js.Global(), "localStorage").Call(method, args...), nil
}

func readStored(key string) ([]byte, error) {
	text, err := storage("getItem", key)
	if err != nil {
		return nil, err
	} else if text.IsNull() {
		return nil, fs.ErrNotExist
	}
	return []byte(text.String()), nil
}

func isStored(key string) bool {
	_, err := readStored(key)
	return err == nil
}

func store(key string, text []byte) error {
	_, err := storage("setItem", key, string(text))
	return err
}

func moveStored(from, to string) error {
	text, err := readStored(from)
	if err == nil {
		err = store(to, text)
	}
	if err == nil {
		_, err = storage("removeItem", from)
	}
	return err
}
