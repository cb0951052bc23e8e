package chapter

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // for sizes
	_ "image/jpeg"
	_ "image/png"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"lectern/kernel/internal/markdown"
	"lectern/kernel/internal/notebook"
	"lectern/kernel/internal/private"
	"lectern/kernel/internal/site/inputs"
)

const mimeSVG = "image/svg+xml"

var rasterExtensions = map[string]string{
	"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp", "image/bmp": ".bmp",
}

// imageElement stands in for an <img> of the user's.
func (r *renderer) imageElement(img *html.Node) piece {
	source, alt := strings.TrimSpace(attribute(img, "src")), attribute(img, "alt")
	var data []byte
	var err error
	switch path, _, local := splitLocal(source); {
	case source == "":
		err = errors.New("it has no address")
	case local:
		data, err = r.Read(path)
		r.Reads[path] = inputs.Sum(data)
		if errors.As(err, new(private.Withheld)) {
			r.warn("an image is left out: %w", err)
			return faulty(cmp.Or(alt, "image"))
		}
	case strings.HasPrefix(source, "attachment:"):
		data, err = r.attachment(strings.TrimPrefix(source, "attachment:"))
	case strings.HasPrefix(source, "data:"):
		data, err = decodeDataURL(source)
		source = "data:…"
	case !strings.HasPrefix(source, "http") && !strings.HasPrefix(source, "//"):
		err = errors.New("give its path from the notebook's folder")
	case r.Trust:
		return piece{Markup: outerHTML(img), Text: alt}
	default:
		return r.remoteImage(img, source)
	}
	mime := imageType(data)
	if err == nil && mime == "" {
		err = errors.New("it is not a PNG, JPEG, GIF, WebP, BMP or SVG picture")
	}
	if err != nil {
		r.fail(fmt.Errorf("the image %s: %w", source, err))
		return faulty(cmp.Or(alt, source))
	}
	return r.picture(mime, data, img)
}

// remoteImage is a link, since the notes load nothing from the network.
func (r *renderer) remoteImage(img *html.Node, source string) piece {
	r.warn("the image %s is on the network, so it becomes a link; save it beside the notebook to show it", source)
	alt := cmp.Or(attribute(img, "alt"), "image")
	if img.Parent.Data == "a" {
		return piece{Markup: html.EscapeString(alt), Text: alt}
	}
	return piece{Markup: `<a href="` + html.EscapeString(source) + `">` + html.EscapeString(alt) + "</a>", Text: alt}
}

func (r *renderer) attachment(name string) ([]byte, error) {
	attachments := r.nb.Cells[r.cell-1].Attachments
	bundle, ok := attachments[name]
	if !ok {
		bundle = attachments[unescaped(name)]
	}
	if len(bundle) == 0 {
		return nil, errors.New("the cell has no such attachment")
	}
	return imageData(bundle, slices.Sorted(maps.Keys(bundle))[0])
}

// imageData decodes one form of a bundle. SVG is text in outputs, but often base64 in attachments.
func imageData(bundle notebook.Bundle, mime string) ([]byte, error) {
	text, _ := bundle.Text(mime)
	if mime == mimeSVG && strings.Contains(text, "<") {
		return []byte(text), nil
	}
	return decodeBase64(text)
}

func decodeBase64(text string) ([]byte, error) {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
	if err != nil {
		return nil, errors.New("its base64 is damaged")
	}
	return data, nil
}

func decodeDataURL(address string) ([]byte, error) {
	header, content, _ := strings.Cut(address, ",")
	if content = unescaped(content); strings.HasSuffix(header, ";base64") {
		return decodeBase64(content)
	}
	return []byte(content), nil
}

// imageType goes by content, so that no other kind of file is published under an image's name.
func imageType(data []byte) string {
	if mime := http.DetectContentType(data); rasterExtensions[mime] != "" {
		return mime
	}
	if bytes.Contains(data, []byte("<svg")) {
		return mimeSVG
	}
	return ""
}

// picture returns an <img> of the data, with the harmless attributes of the given one.
func (r *renderer) picture(mime string, data []byte, like *html.Node) piece {
	var source, width, height string
	alt := attribute(like, "alt")
	if mime == mimeSVG {
		// Always in the page: as a file of the site, an SVG could be opened alone, and run its scripts.
		svg := readSVG(data)
		source, width, height, alt = svg.dataURL(), svg.width, svg.height, cmp.Or(alt, svg.description)
	} else {
		source = r.placeRaster(mime, data)
		if size, _, err := image.DecodeConfig(bytes.NewReader(data)); err == nil {
			width, height = strconv.Itoa(size.Width), strconv.Itoa(size.Height)
		}
	}
	if attribute(like, "width")+attribute(like, "height") != "" {
		width, height = attribute(like, "width"), attribute(like, "height")
	}
	style := attribute(like, "style")
	if !r.Trust {
		style = sanitisedStyle(style)
	}
	if _, err := strconv.Atoi(height); err == nil && width == "" { // the page's own rule is height:auto
		style = "height:" + height + "px;" + style
	}
	markup := `<img alt="` + html.EscapeString(alt) + `"`
	for _, a := range [][2]string{{"width", width}, {"height", height}, {"style", style},
		{"title", attribute(like, "title")}, {"align", attribute(like, "align")}} {
		if a[1] != "" {
			markup += " " + a[0] + `="` + html.EscapeString(a[1]) + `"`
		}
	}
	return piece{Markup: markup + " src='" + source + "'>", Text: " " + alt + " "}
}

func sanitisedStyle(style string) string {
	if style == "" {
		return ""
	}
	root, err := parseHTML(markdown.Sanitise(`<p style="` + html.EscapeString(style) + `">`))
	if err != nil || root.FirstChild == nil {
		return ""
	}
	return attribute(root.FirstChild, "style")
}

func (r *renderer) placeRaster(mime string, data []byte) string {
	if r.SingleFile {
		return "data:" + mime + ";base64," + base64.StdEncoding.EncodeToString(data)
	}
	sum := sha256.Sum256(data)
	path := fmt.Sprintf("images/%x%s", sum[:8], rasterExtensions[mime])
	r.Files[path] = data
	return path
}
