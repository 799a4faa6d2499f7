// Package draw makes the SVG pictures of problems and their answers.
package draw
