/** Content in S3. */
@NullMarked
package dev.linden.facts.s3;

import org.jspecify.annotations.NullMarked;
