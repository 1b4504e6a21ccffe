package com.sun.tools.attach;

import java.io.IOException;
import vitrine.instrument.JavaAgents;

/** The part of the Attach API with which a program, or its mocking library, loads an agent into its own VM. */
public final class VirtualMachine {
    private boolean isAttached = true;

    private VirtualMachine() {}

    public static VirtualMachine attach(String id) throws IOException {
        VirtualMachine own = new VirtualMachine();
        if (!id.equals(own.id())) throw new IOException("No such process: Vitrine attaches only to itself");
        return own;
    }

    public String id() {
        return Long.toString(ProcessHandle.current().pid());
    }

    public void loadAgent(String agent) throws IOException {
        loadAgent(agent, null);
    }

    public void loadAgent(String agent, String options) throws IOException {
        if (!isAttached) throw new IOException("Detached from target VM");
        JavaAgents.attach(agent, options);
    }

    public void detach() throws IOException {
        isAttached = false;
    }
}
