apiVersion: v2
name: evoke
description: An inference server for the frames of verbs and the relations of clauses
version: 0.1.0
kubeVersion: ">=1.29.0-0"
annotations:
  licenses: Apache-2.0
