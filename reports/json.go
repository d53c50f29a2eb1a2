package reports

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
)

// Indenting is for people, who will not read more than this many bytes.
const mostIndented = 1 << 16

// object is a JSON object that keeps its order.
type object []field

type field struct {
	name  string
	value any
}

// longList is a JSON array whose items are made one at a time, as they are written.
type longList struct {
	length int
	item   func(i int) object
}

// jsonWriter keeps its first error, or can have none.
type jsonWriter interface {
	io.Writer
	io.ByteWriter
}

func (o object) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	err := o.write(&out)
	return out.Bytes(), err
}

func (o object) write(w jsonWriter) error {
	_ = w.WriteByte('{')
	for i, f := range o {
		if i > 0 {
			_ = w.WriteByte(',')
		}
		_ = writeValue(w, f.name)
		_ = w.WriteByte(':')
		if err := writeValue(w, f.value); err != nil {
			return err
		}
	}
	return w.WriteByte('}')
}

func (l longList) write(w jsonWriter) error {
	_ = w.WriteByte('[')
	for i := range l.length {
		if i > 0 {
			_ = w.WriteByte(',')
		}
		if err := l.item(i).write(w); err != nil {
			return err
		}
	}
	return w.WriteByte(']')
}

func writeValue(w jsonWriter, v any) error {
	if nested, is := v.(interface{ write(jsonWriter) error }); is {
		return nested.write(w)
	}
	data, err := json.Marshal(v)
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}

// writeJSON indents a short document, and passes a long one on as it is made.
func writeJSON(w io.Writer, document object) error {
	out := &heldBack{to: w}
	buffered := bufio.NewWriterSize(out, mostIndented)
	err := document.write(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if err != nil {
		return err
	}
	var last bytes.Buffer
	if !out.isLong {
		if err := json.Indent(&last, out.held, "", "  "); err != nil {
			return err
		}
	}
	_, err = w.Write(append(last.Bytes(), '\n'))
	return err
}

// heldBack writes nothing until it has been given too much to indent.
type heldBack struct {
	to     io.Writer
	held   []byte
	isLong bool
}

func (h *heldBack) Write(data []byte) (n int, err error) {
	h.held = append(h.held, data...)
	if h.isLong = h.isLong || len(h.held) >= mostIndented; h.isLong {
		_, err = h.to.Write(h.held)
		h.held = h.held[:0]
	}
	return len(data), err
}
