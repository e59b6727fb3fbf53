import type { TranscriptFormat } from '../history/types.js';
import { claudeTranscripts } from './claude/transcript.js';
import { codexTranscripts } from './codex/transcript.js';
import { dshTranscripts } from './dsh/transcript.js';

export const TRANSCRIPT_FORMATS: TranscriptFormat[] = [claudeTranscripts, codexTranscripts, dshTranscripts];
