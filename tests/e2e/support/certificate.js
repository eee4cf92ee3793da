import { execFileSync } from 'node:child_process';
import { X509Certificate, createHash } from 'node:crypto';

function create() {
  const pem = execFileSync(
    'openssl',
    ['req', '-x509', '-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes',
      '-days', '2', '-subj', '/CN=MonoSurf tests', '-addext', 'subjectAltName=DNS:localhost',
      '-keyout', '-'],
    { encoding: 'utf8', stdio: 'pipe' },
  );
  const publicKey = new X509Certificate(pem).publicKey.export({ type: 'spki', format: 'der' });
  return { key: pem, cert: pem, spki: createHash('sha256').update(publicKey).digest('base64') };
}

/** A self-signed key pair that lives only in this process. Chromium trusts it by `spki`. */
export const certificate = create();
