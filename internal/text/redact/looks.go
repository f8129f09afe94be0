package redact

import "strings"

func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isAlphanumeric(c byte) bool { return isUpper(c) || isLower(c) || isDigit(c) }

// passwordLike tells what a person may choose as a password from a word, a number, and the name of a host, a file or an object.
func passwordLike(value string) bool {
	const shortest = 6
	value = strings.TrimRight(value, ".,:;)")
	return len(value) >= shortest && !plainName().MatchString(value) && !measure().MatchString(value) && !isWording(value) && !strings.Contains(value, "://")
}

var plainName = lazy(`^(?:[A-Z]?[a-z]+|[A-Z_]+|[a-z0-9]+(?:[._/:-]+[a-z0-9]+)+)$`)

// shortestScrambled is the length below which a random word cannot be told from an abbreviation.
const shortestScrambled = 12

// scrambled reports whether a word is random. It is stricter than generated, since it judges words that have no name:
// digests, commits, UIDs, ULIDs, pod names, timestamps and the identifiers of programs do not pass.
func scrambled(value string) bool {
	const shortestWithoutDigit = 20
	total, digit := 0, false
	for piece := range strings.FieldsFuncSeq(value, func(r rune) bool { return r > 'z' || !isAlphanumeric(byte(r)) }) {
		if scrambledPiece(piece) {
			total += len(piece)
			digit = digit || strings.ContainsAny(piece, "0123456789")
		}
	}
	return total >= shortestWithoutDigit || digit && total >= shortestScrambled
}

var hexOrULID = lazy(`^(?:(?:0x)?[0-9a-fA-F]+|0[0-9A-Z]{25})$`)

func scrambledPiece(piece string) bool {
	const shortestMixed, shortestInOneCase = 5, 20
	var upper, lower, changes int
	for i := range len(piece) {
		c := piece[i]
		if isUpper(c) {
			upper++
		} else if isLower(c) {
			lower++
		}
		if i > 0 && (isDigit(c) != isDigit(piece[i-1]) || isUpper(c) != isUpper(piece[i-1])) {
			changes++
		}
	}
	if upper == 0 || lower == 0 {
		return len(piece) >= shortestInOneCase && changes*4 >= len(piece) && !hexOrULID().MatchString(piece)
	}
	// An identifier is mostly words. A random run has some by chance, but between far more changes.
	mostReadable := 60
	if changes*5 >= len(piece)*3 {
		mostReadable = 75
	}
	return len(piece) >= shortestMixed && upper > 1 && changes*5 >= len(piece) && readable(piece)*100 < (upper+lower)*mostReadable
}

// readable counts the letters that are in something like a word: three or more in camel case, with enough vowels.
func readable(piece string) int {
	count := 0
	for start := 0; start < len(piece); {
		end := start + 1
		if !isDigit(piece[start]) {
			for end < len(piece) && isLower(piece[end]) {
				end++
			}
		}
		vowels := 0
		for _, c := range []byte(piece[start:end]) {
			if strings.IndexByte("aeiouyAEIOU", c) >= 0 {
				vowels++
			}
		}
		if length := end - start; length >= 3 && vowels*6 >= length {
			count += length
		}
		start = end
	}
	return count
}
