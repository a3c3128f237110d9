package dev.braid.internal.flink.submit;

import dev.braid.error.BraidException;
import dev.braid.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.fs.UnsupportedFileSystemSchemeException;

/** Flink's file systems, with errors that name the state folder as the user did. */
record StateFiles(String given) {
    /** The settings have the addresses and keys of an object store. */
    void connect(Path root, Configuration settings) {
        try {
            FileSystem.initialize(settings, null);
            root.getFileSystem();
        } catch (UnsupportedFileSystemSchemeException e) {
            throw new BraidException(
                            ErrorCode.INVALID_ARGUMENT,
                            "No file system for '" + root.toUri().getScheme() + "://' is on the class path.",
                            "Add Flink's jar for it, as the cluster has it among its plugins, to BRAID_CLASSPATH.")
                    .causedBy(e);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    boolean exists(Path path) {
        try {
            return path.getFileSystem().exists(path);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** A folder that is not there is empty. */
    List<Path> list(Path folder) {
        try {
            FileStatus[] entries = exists(folder) ? folder.getFileSystem().listStatus(folder) : new FileStatus[0];
            if (entries == null) {
                throw new IOException("'" + folder + "' cannot be listed");
            }
            return Arrays.stream(entries).map(FileStatus::getPath).toList();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    byte[] read(Path file) {
        try (InputStream in = file.getFileSystem().open(file)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    void write(Path file, byte[] bytes) {
        try (FSDataOutputStream out = file.getFileSystem().create(file, FileSystem.WriteMode.OVERWRITE)) {
            out.write(bytes);
            out.flush();
            out.sync();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    void rename(Path from, Path to) {
        try {
            if (!from.getFileSystem().rename(from, to)) {
                throw new IOException("'" + from + "' could not be renamed");
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    void remove(Path folder) {
        try {
            folder.getFileSystem().delete(folder, true);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private BraidException unreadable(IOException cause) {
        return new BraidException(
                        ErrorCode.STATE_DAMAGED,
                        "The state in '" + given + "' cannot be read: " + FlinkFaults.reasonOf(cause) + ".",
                        "Check the path and its permissions.")
                .causedBy(cause);
    }

    private BraidException unwritable(IOException cause) {
        return new BraidException(
                        ErrorCode.STATE_UNWRITABLE,
                        "The state in '" + given + "' cannot be written: " + FlinkFaults.reasonOf(cause) + ".",
                        "Check the path, its permissions and the room on its disk.")
                .causedBy(cause);
    }
}
