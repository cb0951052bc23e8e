// Package zipfile makes zip archives in memory.
package zipfile

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"io"
	"io/fs"
	"time"
)

// An Archive has the same bytes whenever the same files are added in the same order.
// Nothing that is done to it can fail, since it is in memory.
type Archive struct {
	data   bytes.Buffer
	writer *zip.Writer
}

// New returns an archive without files. Its comment, which may be "", is not compressed.
func New(comment string) *Archive {
	a := &Archive{}
	a.writer = zip.NewWriter(&a.data)
	_ = a.writer.SetComment(comment)
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed)
	a.writer.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		compressor.Reset(w)
		return compressor, nil
	})
	return a
}

// Add adds a file.
func (a *Archive) Add(name string, data []byte, mode fs.FileMode) {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(mode)
	w, _ := a.writer.CreateHeader(header)
	_, _ = w.Write(data)
}

// Bytes ends the archive, and returns it.
func (a *Archive) Bytes() []byte {
	_ = a.writer.Close()
	return a.data.Bytes()
}
