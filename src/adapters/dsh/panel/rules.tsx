import type { ReactNode } from 'react';
import type { Rule } from '../../../approval/types.js';
import { Card, Row } from './parts.js';
import { useWords } from './words.js';

export function Rules({ rules }: { rules: Rule[] }): ReactNode {
  const t = useWords();
  return (
    <Card name="rules">
      {rules.map(({ id, list, kind, pattern, project, source, isConfined }) => (
        <Row
          key={id}
          badge={t(`list.${list}`)}
          tone={list === 'allow' ? 'good' : 'bad'}
          title={pattern}
          facts={[
            t(`kind.${kind}`),
            t(project ? 'scope.project' : 'scope.global'),
            isConfined && t('isConfined'),
            t(`source.${source}`),
            id,
          ]}
        />
      ))}
    </Card>
  );
}
