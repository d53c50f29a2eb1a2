package folder

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
)

const manifestName = ".riposte-manifest.json"

// A manifest gives the hashes of what Riposte wrote under each name: one, or
// during a swap both the old and the new.
type manifest map[string][]string

func readManifest(dir string) (manifest, error) {
	path := filepath.Join(dir, manifestName)
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return manifest{}, nil
	} else if err != nil {
		return nil, failure("read", path, err)
	}
	damaged := fmt.Errorf("%s, the list of the earlier report's files, is damaged: remove it and that report, or choose another folder", path)
	if !info.Mode().IsRegular() {
		return nil, damaged
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, failure("read", path, err)
	}
	m := manifest{}
	if json.Unmarshal(data, &m) != nil || m == nil {
		return nil, damaged
	}
	// Folders get passed around, so an entry is not trusted to stay inside this one.
	maps.DeleteFunc(m, func(name string, _ []string) bool { return !plainName(name) })
	return m, nil
}

func (m manifest) encode() []byte {
	data, _ := json.MarshalIndent(m, "", " ") // a map of strings always encodes
	return append(data, '\n')
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func hashFile(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	h := sha256.New()
	_, err = io.Copy(h, f)
	return hex.EncodeToString(h.Sum(nil)), err
}
