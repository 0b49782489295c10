package frames

// Evidence is what a method knows of the targets, each slice in their order.
type Evidence struct {
	Verbs             []string       // lemmas
	Frequency         map[string]int // of each verb in the corpus, if the targets are a sample of it
	Frame, Word, Mask [][]float32    // those that the method needs
	// Hidden returns frame vectors that do not see the verb. Each costs a pass, so a method asks for few.
	Hidden func(targets []int) ([][]float32, error)

	Own         [][]float32 // a baseline's vectors
	Substitutes [][]string  // for each verb, the lemmas that the encoder would coordinate with it
}

// Need is the evidence that a method reads.
type Need int

// The needs.
const (
	NoVectors    Need = iota
	FrameVectors      // the analyser's, with Hidden
	WordAndMask       // the encoder's

	Lemmatised // Own is WORD in the lemmatised sentence; and Substitutes
	Static     // Own is made of word vectors by StaticVectors
	AnyVectors // Own is the user's, or else WORD
)
