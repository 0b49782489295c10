"""Runs in spaCy's own environment. For each line of {"texts", "batch"}, it prints the offsets of each text's verbs."""

import json
import sys

import spacy
import srsly


def main() -> None:
    # The model's package still calls these as decorators, for a serialisation that is not used here.
    srsly.msgpack_encoders = srsly.msgpack_decoders = lambda _: lambda function: function
    pipeline = spacy.load("en_core_web_trf", exclude=["ner", "lemmatizer"])
    for line in sys.stdin:
        request = json.loads(line)
        documents = pipeline.pipe(request["texts"], batch_size=request["batch"])
        print(
            json.dumps([[word.idx for word in document if word.pos_ == "VERB"] for document in documents]), flush=True
        )


if __name__ == "__main__":
    main()
