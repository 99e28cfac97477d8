/** What a model records of the encoder that it needs. */
export interface EncoderIdentity {
  /** A repository on the Hugging Face hub, or a folder's absolute path. */
  name: string;
  /** The repository's commit, or a hash of the folder's files. */
  revision: string;
  /** A hash of a repository's files, by which a copy in a folder is recognised. Formats 1 and 2 have none. */
  checksum?: string;
  /** What starts every window, or "". Formats 1 and 2 have none, and went by the name. */
  prompt?: string;
  /** A fine-tuned encoder's file. A model carries it, since a later release may ship another. */
  weights?: Uint8Array;
}

/** One that was fine-tuned for moodcast. */
export interface FineTunedIdentity extends EncoderIdentity {
  weights: Uint8Array;
}
