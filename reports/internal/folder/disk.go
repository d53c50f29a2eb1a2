package folder

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A disk holds the two operations that tests make fail.
type disk struct {
	create func(path string, data []byte) error
	rename func(from, to string) error
}

func realDisk() disk { return disk{create, os.Rename} }

// create writes a new file, with the permissions that the umask allows.
func create(path string, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if closeErr := f.Close(); err == nil {
		err = closeErr
	}
	return err
}

// WriteFile writes one file that the user asked for by name. On an error, what
// was at path is unchanged. Like a shell redirection it follows a link, keeps
// a replaced file's permissions, and does not create folders.
func WriteFile(path string, data []byte) error {
	if err := realDisk().writeFile(path, data); err != nil {
		return failure("write", path, err)
	}
	return nil
}

func (d disk) writeFile(path string, data []byte) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists {
		if old.IsDir() {
			return errors.New("it is a folder")
		}
		if !old.Mode().IsRegular() {
			// A rename would destroy a pipe or a device.
			return os.WriteFile(path, data, 0o666)
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	temp := filepath.Join(filepath.Dir(path), ".riposte-"+rand.Text())
	defer os.Remove(temp)
	if err := d.create(temp, data); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s", filepath.Dir(path))
	} else if err != nil {
		return err
	}
	if exists {
		os.Chmod(temp, old.Mode().Perm()) // some file systems have no permissions
	}
	return d.rename(temp, path)
}

// failure names the place that the user knows, not a system call or a temporary file.
func failure(verb, place string, err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, place, err)
}
