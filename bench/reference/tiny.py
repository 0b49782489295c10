"""Tiny checkpoints with random weights. Between them they use each way of saving that evoke reads."""

import json
import shutil
from pathlib import Path

import torch
import transformers
from sentence_transformers.sentence_transformer import modules
from tokenizers import BertWordPieceTokenizer, ByteLevelBPETokenizer, SentencePieceUnigramTokenizer
from tokenizers.processors import TemplateProcessing

WIDTH = 16
ROBERTA_TOKENS = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]


def save_model(folder: Path, kind: str, dtype: torch.dtype, shard: str = "1GB", **settings: object) -> None:
    config = transformers.AutoConfig.for_model(
        kind, hidden_size=WIDTH, intermediate_size=48, num_hidden_layers=3, num_attention_heads=2, **settings
    )
    head = "SequenceClassification" if "id2label" in settings else "MaskedLM"
    model = getattr(transformers, "AutoModelFor" + head).from_config(config)
    with torch.no_grad():
        for name, parameter in model.named_parameters():  # biases too, so that dropping one shows
            parameter.normal_(1.0 if name.endswith("LayerNorm.weight") else 0.0, 0.2)
    model.to(dtype).save_pretrained(folder, max_shard_size=shard)


def write(path: Path, value: object) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(value, indent=1) + "\n")


def write_modules(folder: Path, *names: str) -> None:
    listed = [
        {"idx": i, "name": str(i), "path": f"{i}_{name}" if i else "", "type": f"sentence_transformers.models.{name}"}
        for i, name in enumerate(("Transformer", *names))
    ]
    write(folder / "modules.json", listed)


def bert(folder: Path, texts: list[str]) -> None:
    """vocab.txt alone, cased, float32, ReLU, and no sentence-transformers files."""
    tokenizer = BertWordPieceTokenizer(lowercase=False)
    tokenizer.train_from_iterator(texts, vocab_size=300, min_frequency=1, show_progress=False)
    tokenizer.save_model(str(folder))
    write(folder / "tokenizer_config.json", {"do_lower_case": False})
    save_model(folder, "bert", torch.float32, vocab_size=300, max_position_embeddings=128, hidden_act="relu")


def roberta(folder: Path, texts: list[str]) -> None:
    """vocab.json and merges.txt, bfloat16 in shards, and every pooling mode, then Dense and Normalize."""
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(texts, vocab_size=400, special_tokens=ROBERTA_TOKENS, show_progress=False)
    tokenizer.save_model(str(folder))
    save_model(folder, "roberta", torch.bfloat16, "20KB", vocab_size=400, max_position_embeddings=130)
    write_modules(folder, "Pooling", "Dense", "Normalize")
    flags = ["cls_token", "max_tokens", "mean_tokens", "mean_sqrt_len_tokens", "weightedmean_tokens", "lasttoken"]
    pooling = {"word_embedding_dimension": WIDTH} | {f"pooling_mode_{flag}": True for flag in flags}
    write(folder / "1_Pooling/config.json", pooling)
    (folder / "2_Dense").mkdir()
    modules.Dense(len(flags) * WIDTH, 8).save(str(folder / "2_Dense"))
    write(folder / "sentence_bert_config.json", {"max_seq_length": 100, "do_lower_case": True})


def xlm_roberta(folder: Path, texts: list[str]) -> None:
    """A Unigram tokenizer.json, float16, GELU by tanh, the first token as the pooling, and a prompt."""
    tokenizer = SentencePieceUnigramTokenizer()
    tokenizer.train_from_iterator(
        texts, vocab_size=200, special_tokens=ROBERTA_TOKENS, unk_token="<unk>", show_progress=False
    )
    tokenizer.post_processor = TemplateProcessing("<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)])
    tokenizer.save(str(folder / "tokenizer.json"))
    named = {"mask_token": "<mask>", "pad_token": "<pad>", "model_max_length": 120}
    write(folder / "tokenizer_config.json", {"tokenizer_class": "PreTrainedTokenizerFast"} | named)
    save_model(folder, "xlm-roberta", torch.float16, vocab_size=200, max_position_embeddings=130, hidden_act="gelu_new")
    write_modules(folder, "Pooling")
    write(folder / "1_Pooling/config.json", {"embedding_dimension": WIDTH, "pooling_mode": "cls"})
    prompts = {"prompts": {"query": "she said: "}, "default_prompt_name": "query"}
    write(folder / "config_sentence_transformers.json", prompts)


def cascade(folder: Path, tiny_bert: Path) -> None:
    """Two classifiers of pairs, laid out as train/pairs.py saves a cascade. Only the first reads the connective."""
    for stage, labels in {folder: ["CAUSE", "COND|CONC", "TIME"], folder / "second": ["COND", "CONC"]}.items():
        save_model(
            stage, "bert", torch.float32, vocab_size=300, max_position_embeddings=64,
            id2label=dict(enumerate(labels)), keeps_connective=stage == folder,
        )  # fmt: skip
        for name in ("vocab.txt", "tokenizer_config.json"):
            shutil.copy(tiny_bert / name, stage)


BUILDERS = {"tiny-bert": bert, "tiny-roberta": roberta, "tiny-xlm-roberta": xlm_roberta}
